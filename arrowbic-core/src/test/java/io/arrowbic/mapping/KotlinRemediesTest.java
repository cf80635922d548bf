package io.arrowbic.mapping;

import static java.time.temporal.ChronoUnit.MICROS;

import io.arrowbic.annotation.Column;
import io.arrowbic.codec.Codec;
import io.arrowbic.internal.util.Unchecked;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.time.Duration;
import kotlin.time.DurationKt;
import kotlin.time.DurationUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** Kotlin's own value classes. Only the core's tests have its library. */
@DisabledIfSystemProperty(named = "arrowbic.roundTrips", matches = "parquet")
class KotlinRemediesTest extends RemedyTest {
  @Test
  void aDurationThatOneSideCannotHold() throws ReflectiveOperationException {
    record Kotlin(kotlin.time.Duration value) {}
    record Java(@Column(unit = MICROS) Duration value) {}
    Java fine = new Java(Duration.ofDays(200 * 365).plusNanos(1000));
    assertUnreadable(fine, Kotlin.class, "Read it into a java.time.Duration");
    assertKept(fine);

    // Java has no name for the method that boxes a value class.
    Class<kotlin.time.Duration> type = kotlin.time.Duration.class;
    long endless = DurationKt.toDuration(Double.POSITIVE_INFINITY, DurationUnit.DAYS);
    Object value = type.getMethod("box-impl", long.class).invoke(null, endless);
    Kotlin infinite = new Kotlin(type.cast(value));
    assertRefused(infinite, "Use null in its place, or store it through map(...)");
    assertKept(new Kotlin(null));
    // No lambda may name Kotlin's class, or the Parquet module could not even list these tests.
    arrowbic =
        builder()
            .map(
                "test.duration",
                Unchecked.<Class<Object>>cast(type),
                Boolean.class,
                value::equals,
                flag -> value)
            .build();
    assertKept(infinite);
  }

  @Test
  void aNullInATypeThatRulesItOut() {
    record Text(String value) {}
    record Code(String text) {}
    record Required(Code value) {}
    // This is the codec that a Kotlin type with no question mark gets.
    ArrowbicType strict =
        new ArrowbicType("test.code") {
          @Override
          public boolean supports(ItemType type) {
            return type.raw() == Code.class;
          }

          @Override
          public Codec<?> bind(ItemType type, BindContext context) {
            return context.storage(String.class).map(Code::text, Code::new).withoutNull();
          }
        };
    arrowbic = builder().register(strict).build();
    assertUnreadable(new Text(null), Required.class, "Declare a nullable type");
    assertKept(new Text(null));
  }

  @Test
  void aNumberThatIsNotUnsigned() {
    record Signed(long value) {}
    record Unsigned(kotlin.UInt value) {}
    assertUnreadable(new Signed(-1), Unsigned.class, "Declare a type that holds it");
    assertKept(new Signed(-1));
  }
}
