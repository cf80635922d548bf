package io.arrowbic.parquet.internal.write;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.foreign.FieldMetadata;
import io.arrowbic.parquet.internal.schema.Categories;
import io.arrowbic.parquet.internal.schema.ColumnNode;
import io.arrowbic.parquet.internal.schema.LeafColumn;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;

/**
 * The Fields for {@code ARROW:schema}: the written ones, less what makes other readers refuse the
 * file. Polars has no list views or run-end encoding, and pyarrow expects the elements of a null
 * fixed-size list, which Parquet does not store.
 */
final class PortableFields {
  private static final ArrowType.Int INDEX = new ArrowType.Int(32, true);

  private PortableFields() {}

  /**
   * The portable form of the Field that {@code node} stores.
   *
   * @param withGaps whether a fixed-size list had a null, or lay under one
   * @param groups the file's row groups
   */
  static Field of(
      Field exact, ColumnNode node, Predicate<ColumnNode> withGaps, List<RowGroup> groups) {
    Field decoded = Layouts.decoded(exact);
    List<Field> children =
        IntStream.range(0, node.children().size())
            .mapToObj(
                i -> of(decoded.getChildren().get(i), node.children().get(i), withGaps, groups))
            .toList();
    ArrowType type = withGaps.test(node) ? ArrowType.List.INSTANCE : type(decoded.getType());
    DictionaryEncoding encoding = exact.getDictionary();
    boolean text = node.field().getType() instanceof ArrowType.Utf8;
    // A row group joins the dictionaries of many batches, and may outgrow a narrow index.
    DictionaryEncoding kept =
        encoding != null && text
            ? new DictionaryEncoding(encoding.getId(), Categories.suit(node, exact), INDEX)
            : null;
    if (encoding != null && needsIndices(node)) {
      kept =
          groups.stream().allMatch(group -> hasOnlyIndices(group, node.leaf())) ? encoding : null;
    }
    Field portable =
        new Field(
            decoded.getName(),
            new FieldType(
                decoded.isNullable() || node.raw().isNullable(), type, kept, decoded.getMetadata()),
            children);
    // A reader that knows an extension refuses the whole file if the storage does not suit it.
    return Layouts.same(portable, exact) || Fields.extensionName(portable).startsWith("arrowbic.")
        ? portable
        : Fields.withoutExtension(portable);
  }

  /** Polars reads a nested enum or categorical only with its own type of index, in every page. */
  static boolean needsIndices(ColumnNode node) {
    return node.isLeaf() && node.path().size() > 1 && FieldMetadata.isPolarsCategory(node.field());
  }

  private static boolean hasOnlyIndices(RowGroup group, LeafColumn leaf) {
    ColumnMetaData chunk = group.getColumns().get(leaf.index()).getMeta_data();
    return chunk.isSetEncoding_stats()
        && chunk.getEncoding_stats().stream()
            .noneMatch(
                pages ->
                    pages.getPage_type() != PageType.DICTIONARY_PAGE
                        && pages.getEncoding() == Encoding.PLAIN);
  }

  private static ArrowType type(ArrowType type) {
    return switch (type.getTypeID()) {
      case ListView -> ArrowType.List.INSTANCE;
      case LargeListView -> ArrowType.LargeList.INSTANCE;
      default -> type;
    };
  }
}
