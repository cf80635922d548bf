package io.arrowbic.parquet.internal.schema;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.io.Limits;
import io.arrowbic.parquet.internal.dataset.Dataset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Turns the flat list of a footer's schema into a tree, by Parquet's rules for lists and maps. */
public final class SchemaParser {
  /** A group, or a leaf with no children. */
  private record Part(
      SchemaElement element, List<String> path, List<Part> children, @Nullable LeafColumn leaf) {
    boolean is(FieldRepetitionType repetition) {
      return element.getRepetition_type() == repetition;
    }
  }

  private final Iterator<SchemaElement> elements;
  private final Limits limits;
  private int leaves;
  private int fields;

  private SchemaParser(List<SchemaElement> elements, Limits limits) {
    this.elements = elements.iterator();
    this.limits = limits;
  }

  /** The root: a struct of the columns, with the Fields that Parquet's own types imply. */
  public static ColumnNode parse(List<SchemaElement> elements, Limits limits) {
    // A list takes three elements for two Fields.
    if (elements.size() - 1L > 2L * limits.columns()) {
      throw tooWide(limits);
    }
    SchemaParser parser = new SchemaParser(elements, limits);
    List<Part> columns = parser.children(parser.next(), List.of(), 0, 0);
    if (parser.elements.hasNext()) {
      throw ParquetFailures.damaged("its schema has elements that belong to no column");
    }
    return ColumnNode.of("", ArrowType.Struct.INSTANCE, false, List.of(), parser.nodes(columns, 1));
  }

  private SchemaElement next() {
    if (!elements.hasNext()) {
      throw ParquetFailures.damaged("its schema is cut short");
    }
    return elements.next();
  }

  private List<Part> children(
      SchemaElement group, List<String> parent, int definition, int repetition) {
    checkDepth((parent.size() + 1) / 2, parent);
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < group.getNum_children(); i++) {
      SchemaElement element = next();
      List<String> path = Stream.concat(parent.stream(), Stream.of(element.getName())).toList();
      // Some writers leave out what is required, which is the first of Thrift's values.
      FieldRepetitionType kind =
          Objects.requireNonNullElse(element.getRepetition_type(), FieldRepetitionType.REQUIRED);
      boolean isGroup =
          element.getNum_children() > 0 || (!element.isSetType() && element.isSetNum_children());
      if (!isGroup && !hasType(element)) {
        throw ParquetFailures.damaged(
            "column " + ParquetFailures.column(path) + " has no valid type");
      }
      int defined = definition + (kind == FieldRepetitionType.REQUIRED ? 0 : 1);
      int repeated = repetition + (kind == FieldRepetitionType.REPEATED ? 1 : 0);
      parts.add(
          isGroup
              ? new Part(element, path, children(element, path, defined, repeated), null)
              : new Part(
                  element,
                  path,
                  List.of(),
                  new LeafColumn(leaves++, path, element, defined, repeated)));
    }
    return parts;
  }

  private static boolean hasType(SchemaElement element) {
    return element.isSetType()
        && (element.getType() != Type.FIXED_LEN_BYTE_ARRAY || element.getType_length() > 0);
  }

  private List<ColumnNode> nodes(List<Part> parts, int depth) {
    return parts.stream().map(part -> node(part, depth)).toList();
  }

  /** A part where repetition with no annotation means a list. */
  private ColumnNode node(Part part, int depth) {
    if (!part.is(FieldRepetitionType.REPEATED)) {
      return value(part, depth);
    }
    // The id is the list's, and may not occur twice.
    SchemaElement bare = new SchemaElement(part.element);
    bare.unsetField_id();
    LeafColumn leaf = part.leaf;
    ColumnNode element =
        value(
            new Part(
                bare,
                part.path,
                part.children,
                leaf == null
                    ? null
                    : new LeafColumn(
                        leaf.index(),
                        leaf.path(),
                        bare,
                        leaf.maxDefinition(),
                        leaf.maxRepetition())),
            depth + 1);
    return nest(part, ArrowType.List.INSTANCE, false, List.of(element));
  }

  /** One occurrence of a part. */
  private ColumnNode value(Part part, int depth) {
    checkDepth(depth, part.path);
    boolean optional = part.is(FieldRepetitionType.OPTIONAL);
    if (part.leaf != null) {
      count();
      return ColumnNode.of(ArrowTypes.field(part.leaf, optional), part.leaf);
    }
    if (part.children.isEmpty()) {
      ColumnNode empty = nest(part, ArrowType.Struct.INSTANCE, optional, List.of());
      return empty.as(Fields.unreadable(empty.field(), "group with no fields"));
    }
    Part first = part.children.get(0);
    if (part.children.size() == 1 && first.is(FieldRepetitionType.REPEATED)) {
      if (isMap(part.element) && first.children.size() == 2) {
        return nest(part, new ArrowType.Map(false), optional, List.of(entries(first, depth + 1)));
      } else if (isMap(part.element) || isList(part.element)) {
        ColumnNode element =
            wrapsElement(first, part)
                ? value(first.children.get(0), depth + 1)
                : value(first, depth + 1);
        return nest(part, ArrowType.List.INSTANCE, optional, List.of(element));
      }
    }
    return nest(part, ArrowType.Struct.INSTANCE, optional, nodes(part.children, depth + 1));
  }

  /** Older writers had no middle level: their repeated part is the element itself. */
  private static boolean wrapsElement(Part repeated, Part list) {
    String name = repeated.element.getName();
    return repeated.children.size() == 1
        && !repeated.children.get(0).is(FieldRepetitionType.REPEATED)
        && !name.equals("array")
        && !name.equals(list.element.getName() + "_tuple");
  }

  private ColumnNode entries(Part repeated, int depth) {
    count();
    List<ColumnNode> pair = nodes(repeated.children, depth + 1);
    // Some writers declare keys optional. Arrow does not allow that, so reading checks each.
    Field key = Fields.withNullable(Fields.withName(pair.get(0).field(), "key"), false);
    Field value = Fields.withName(pair.get(1).field(), "value");
    return ColumnNode.of(
        "entries",
        ArrowType.Struct.INSTANCE,
        false,
        repeated.path,
        List.of(pair.get(0).as(key), pair.get(1).as(value)));
  }

  private ColumnNode nest(Part part, ArrowType type, boolean optional, List<ColumnNode> children) {
    count();
    ColumnNode node = ColumnNode.of(part.element.getName(), type, optional, part.path, children);
    return node.with(Annotations.read(node.field(), part.element), children);
  }

  private static boolean isList(SchemaElement element) {
    return element.getConverted_type() == ConvertedType.LIST
        || (element.isSetLogicalType() && element.getLogicalType().isSetLIST());
  }

  private static boolean isMap(SchemaElement element) {
    return element.getConverted_type() == ConvertedType.MAP
        || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
        || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
  }

  private void count() {
    if (++fields > limits.columns()) {
      throw tooWide(limits);
    }
  }

  private static ArrowbicException tooWide(Limits limits) {
    return Failures.pastLimit("The number of columns", limits.columns(), "withColumns");
  }

  private void checkDepth(int depth, List<String> path) {
    if (depth > limits.depth()) {
      throw Failures.pastLimit("The depth of nesting", limits.depth(), "withDepth");
    } else if (depth > Dataset.MAX_DEPTH || path.size() > Dataset.MAX_PATH) {
      throw Failures.of(
          "Column "
              + ParquetFailures.column(path.subList(0, 1))
              + " is nested more deeply than Arrow Dataset allows: 63 levels, or 49 lists",
          "Flatten it, or use Arrow IPC.");
    }
  }
}
