package io.arrowbic.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.codec.Codec;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.reflect.Blueprint;
import io.arrowbic.internal.reflect.Member;
import io.arrowbic.internal.reflect.Members;
import io.arrowbic.internal.storage.Texts;
import io.arrowbic.internal.storage.WideRow;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Records and POJOs, as a struct with a child for each field. */
final class RecordType extends ArrowbicType {
  private final Settings settings;

  RecordType(Settings settings) {
    super(Extensions.DATACLASS);
    this.settings = settings;
  }

  @Override
  public boolean supports(ItemType type) {
    return Members.isPlainObject(type.raw());
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    List<Member> members = settings.members().of(type);
    Blueprint blueprint = Blueprint.of(type.raw());
    RecordCodecs codecs = new RecordCodecs(type, members, settings, context);
    Field stored = context.stored();
    if (blueprint != null && blueprint.wrapper()) {
      return codecs.unwrapped();
    } else if (stored == null) {
      return codecs.declared();
    } else if (stored.getType() instanceof ArrowType.Struct) {
      return codecs.fromStruct(stored);
    } else if (stored.getType() instanceof ArrowType.Map
        && Texts.isText(Layouts.decoded(stored.getChildren().get(0).getChildren().get(0)))) {
      return codecs.fromMap(stored);
    }
    throw context.mismatch();
  }

  @Override
  public void describe(ItemType type, Field storage, ObjectNode metadata) {
    Extensions.describeRecord(
        metadata,
        storage.getChildren(),
        settings.members().of(type).stream().allMatch(member -> member.options().ignored()));
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    if (!(field.getType() instanceof ArrowType.Struct)) {
      return null;
    }
    ItemType record =
        context.record(
            Extensions.className(metadata),
            Extensions.isEmptyRecord(field) ? List.of() : field.getChildren());
    // A row in place of a record has a value for every child.
    return record.raw() == WideRow.class && Extensions.isEmptyRecord(field) ? null : record;
  }
}
