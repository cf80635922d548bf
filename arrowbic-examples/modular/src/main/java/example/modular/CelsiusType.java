package example.modular;

import example.modular.model.Reading.Celsius;
import io.arrowbic.codec.Codec;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;

/** A custom type that the module provides as a service. */
public final class CelsiusType extends ArrowbicType {
  /** Called by {@code ServiceLoader}. */
  public CelsiusType() {
    super("arrowbic.example.celsius");
  }

  @Override
  public boolean supports(ItemType type) {
    return type.raw() == Celsius.class;
  }

  @Override
  public Codec<Celsius> bind(ItemType type, BindContext context) {
    return context.storage(Double.class).map(Celsius::degrees, Celsius::new);
  }
}
