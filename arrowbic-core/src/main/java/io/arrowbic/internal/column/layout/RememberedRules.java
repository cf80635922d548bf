package io.arrowbic.internal.column.layout;

import io.arrowbic.codec.Chunk;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Rules for many chunks of one pair of Fields. Finding an answer can cost more than a chunk does,
 * so each is found once. Thread-safe.
 */
public final class RememberedRules implements Cast.Rules {
  private final Cast.Rules rules;
  private final Map<Integer, Cast.Rules> children = new ConcurrentHashMap<>();
  private volatile @Nullable Boolean keeps;
  private volatile @Nullable Members members;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Members(int @Nullable [] indices) {}

  public RememberedRules(Cast.Rules rules) {
    this.rules = rules;
  }

  @Override
  public boolean keeps(Field from, Field to) {
    Boolean known = keeps;
    if (known == null) {
      known = rules.keeps(from, to);
      keeps = known;
    }
    return known;
  }

  @Override
  public int @Nullable [] members(Field from, Field to) {
    Members known = members;
    if (known == null) {
      known = new Members(rules.members(from, to));
      members = known;
    }
    return known.indices;
  }

  @Override
  public Cast.Rules member(Field to, int fromIndex, int toIndex) {
    return children.computeIfAbsent(
        toIndex, first -> new RememberedRules(rules.member(to, fromIndex, toIndex)));
  }

  @Override
  public Chunk missing(Field to, int index, int rows) {
    return rules.missing(to, index, rows);
  }

  @Override
  public Chunk convert(Field from, Field to, Chunk chunk) {
    return rules.convert(from, to, chunk);
  }
}
