package io.arrowbic.mapping;

import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.mapping.Shapes.Shape;
import io.arrowbic.value.TypeRef;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class NestingPropertiesTest extends RoundTripTest {
  @ParameterizedTest
  @FieldSource("io.arrowbic.mapping.Shapes#LEAVES")
  void everyTypeRoundTripsAsAnItemAndAtEveryPosition(Shape leaf) {
    arrowbic = Shapes.withCustomTypes(builder()).build();
    Random random = new Random(leaf.toString().hashCode());
    check(leaf, random, 30);
    check(
        Shapes.POSITIONS.stream()
            .map(position -> position.apply(leaf))
            .reduce(leaf, (all, next) -> Shapes.pair(next, all)),
        random,
        200);
  }

  @Property(tries = 60, seed = "1")
  void randomNestingsRoundTripInSmallChunks(@ForAll long seed) {
    Random random = new Random(seed);
    arrowbic = Shapes.withCustomTypes(builder()).chunkBytes(1 << random.nextInt(6, 16)).build();
    check(
        Shapes.nested(random, random.nextInt(1, 5)),
        random,
        random.nextInt(8) == 0 ? 0 : random.nextInt(150));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 64, 65, Memory.CHUNK_ROWS / 2, Memory.CHUNK_ROWS + 1})
  void rowsAroundBoundariesRoundTrip(int rows) {
    Shape text =
        Shapes.LEAVES.stream().filter(leaf -> leaf.raw() == String.class).findFirst().orElseThrow();
    check(
        Shapes.pair(text, Shapes.POSITIONS.get(0).apply(Shapes.LEAVES.get(0))),
        new Random(rows),
        rows);
  }

  private void check(Shape shape, Random random, int rows) {
    boolean nullItems = random.nextBoolean();
    assertRoundTrips(
        TypeRef.of(shape.type()),
        IntStream.range(0, rows)
            .mapToObj(i -> nullItems ? shape.nullable(random) : shape.value(random))
            .toList());
  }
}
