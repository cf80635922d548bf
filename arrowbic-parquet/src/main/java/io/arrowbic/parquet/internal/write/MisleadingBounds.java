package io.arrowbic.parquet.internal.write;

import io.arrowbic.codec.Chunk;
import io.arrowbic.parquet.internal.schema.Annotations;
import io.arrowbic.parquet.internal.schema.ColumnNode;
import java.util.BitSet;

/** Finds the leaves whose minimum and maximum would mislead a reader, since they have no order. */
final class MisleadingBounds {
  private MisleadingBounds() {}

  static BitSet of(ColumnNode root, Chunk group) {
    BitSet leaves = new BitSet();
    root.leaves().forEach(leaf -> leaves.set(leaf.index(), !Annotations.hasOrder(leaf)));
    return leaves;
  }
}
