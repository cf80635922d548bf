package io.arrowbic.parquet.internal.schema;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.layout.Projection;
import io.arrowbic.internal.util.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a Parquet file, or a part of one, in the shape that Arrow gives it: a list has one
 * child, and a map a struct of two.
 *
 * <p>Dataset only ever sees the {@link #raw} form, with made-up names, lists for maps, and the
 * physical types. So no name or annotation can confuse it, and it alters none.
 */
public final class ColumnNode {
  private final Field field;
  private final Field raw;
  private final List<String> path;
  private final List<ColumnNode> children;
  private final List<LeafColumn> leaves;
  private final Lazy<List<ColumnNode>> leafNodes = new Lazy<>(this::findLeafNodes);

  private ColumnNode(
      Field field,
      boolean optional,
      List<String> path,
      List<ColumnNode> children,
      List<LeafColumn> leaves) {
    this.field = field;
    this.path = path;
    this.children = children;
    this.leaves = leaves;
    ArrowType type =
        field.getType() instanceof ArrowType.Struct
            ? ArrowType.Struct.INSTANCE
            : children.isEmpty() ? leaves.get(0).rawType() : ArrowType.List.INSTANCE;
    this.raw =
        new Field(
            leaves.isEmpty() ? "" : "c" + leaves.get(0).index(),
            new FieldType(optional, type, null),
            children.stream().map(ColumnNode::raw).toList());
  }

  public static ColumnNode of(Field field, LeafColumn leaf) {
    return new ColumnNode(field, field.isNullable(), leaf.path(), List.of(), List.of(leaf));
  }

  public static ColumnNode of(
      String name, ArrowType type, boolean optional, List<String> path, List<ColumnNode> children) {
    Field field =
        new Field(
            name,
            new FieldType(optional, type, null),
            children.stream().map(ColumnNode::field).toList());
    return new ColumnNode(field, optional, path, children, leavesOf(children));
  }

  private static List<LeafColumn> leavesOf(List<ColumnNode> nodes) {
    return nodes.stream().flatMap(node -> node.leaves.stream()).toList();
  }

  /** What the values mean, in the layout of {@code Layouts.plain}. */
  public Field field() {
    return field;
  }

  /** How they are stored. */
  public Field raw() {
    return raw;
  }

  public List<String> path() {
    return path;
  }

  /** One for each child of {@link #raw}, which a {@link #select}ed Field may lack. */
  public List<ColumnNode> children() {
    return children;
  }

  public List<LeafColumn> leaves() {
    return leaves;
  }

  /** The node of each of its {@link #leaves}. */
  public List<ColumnNode> leafNodes() {
    return leafNodes.get();
  }

  private List<ColumnNode> findLeafNodes() {
    return isLeaf()
        ? List.of(this)
        : children.stream().flatMap(child -> child.leafNodes().stream()).toList();
  }

  /** The only leaf of a node that is one. */
  public LeafColumn leaf() {
    return leaves.get(0);
  }

  public boolean isStruct() {
    return raw.getType() instanceof ArrowType.Struct;
  }

  public boolean isLeaf() {
    return children.isEmpty() && !isStruct();
  }

  /** The same storage under another plain Field of its shape. */
  public ColumnNode as(Field plain) {
    return with(
        plain,
        IntStream.range(0, children.size())
            .mapToObj(i -> children.get(i).as(plain.getChildren().get(i)))
            .toList());
  }

  /** The part that a projection of {@link #field} keeps. */
  public ColumnNode select(Projection projection) {
    if (projection.isWhole()) {
      return this;
    }
    List<ColumnNode> kept = new ArrayList<>();
    projection.children().forEach((index, part) -> kept.add(children.get(index).select(part)));
    Field pruned = Fields.withChildren(field, kept.stream().map(ColumnNode::field).toList());
    // Parquet records whether a struct is null, and how many there are, only in its leaves.
    return with(
        pruned, kept.isEmpty() && !children.isEmpty() ? only(leaf -> leaf == 0).children : kept);
  }

  /** For each of its {@link #leaves}, the part that leads to that one alone. */
  public List<ColumnNode> branches() {
    if (isLeaf()) {
      return List.of(this);
    }
    return children.stream()
        .flatMap(child -> child.branches().stream())
        .map(branch -> with(Fields.withChildren(field, List.of(branch.field)), List.of(branch)))
        .toList();
  }

  /** The part that leads to some of its {@link #leaves}, by position. */
  public ColumnNode only(IntPredicate wanted) {
    return Objects.requireNonNull(only(wanted, 0));
  }

  private @Nullable ColumnNode only(IntPredicate wanted, int first) {
    if (isLeaf()) {
      return wanted.test(first) ? this : null;
    }
    List<ColumnNode> kept = new ArrayList<>();
    int position = first;
    for (ColumnNode child : children) {
      ColumnNode part = child.only(wanted, position);
      if (part != null) {
        kept.add(part);
      }
      position += child.leaves.size();
    }
    return kept.isEmpty()
        ? null
        : with(Fields.withChildren(field, kept.stream().map(ColumnNode::field).toList()), kept);
  }

  /** The same column with another Field and other parts. */
  public ColumnNode with(Field other, List<ColumnNode> parts) {
    return new ColumnNode(
        other, raw.isNullable(), path, parts, isLeaf() ? leaves : leavesOf(parts));
  }
}
