package io.arrowbic.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.codec.Codec;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.data.Fields;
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
  /** Parquet has no empty struct, so a class with no fields gets this one, which is always null. */
  static final Field PLACEHOLDER = Fields.nullable("_empty", ArrowType.Bool.INSTANCE);

  private static final String EMPTY = "empty";

  private final Settings settings;

  RecordType(Settings settings) {
    super(Extensions.DATACLASS);
    this.settings = settings;
  }

  /** Whether a Field is that of a class with no fields. */
  static boolean isEmpty(Field field) {
    return field.getChildren().size() == 1
        && Fields.extensionName(field).equals(Extensions.DATACLASS)
        && Extensions.metadata(field).path(EMPTY).asBoolean()
        && field.getChildren().get(0).getName().equals(PLACEHOLDER.getName());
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
    ArrayNode fields = metadata.putArray("fields");
    storage
        .getChildren()
        .forEach(
            child ->
                fields
                    .addObject()
                    .put("name", child.getName())
                    .put("nullable", child.isNullable()));
    if (settings.members().of(type).stream().allMatch(member -> member.options().ignored())) {
      metadata.put(EMPTY, true);
    }
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    if (!(field.getType() instanceof ArrowType.Struct)) {
      return null;
    }
    ItemType record =
        context.record(
            Extensions.className(metadata), isEmpty(field) ? List.of() : field.getChildren());
    // A row in place of a record has a value for every child.
    return record.raw() == WideRow.class && isEmpty(field) ? null : record;
  }
}
