package example.geo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.testing.AllocatorTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class CustomTypeRecipeTest extends AllocatorTest {
  private final Arrowbic plain = Arrowbic.builder().allocator(allocator).build();
  private final Arrowbic geo = plain.newBuilder().register(new PointType("EPSG:3857")).build();
  private final List<Point> points = List.of(new Point(0, 0), new Point(2, 4));

  @Test
  void pointsCrossAServiceThatLacksTheirType() {
    assertThat(CustomTypeRecipe.centroid(plain, points)).isEqualTo(new Point(1, 2));
  }

  @Test
  void operationsOnRowsKeepTheArrayClass() {
    try (var array = geo.array(points);
        var slice = array.slice(1, 2);
        var filtered = array.filter(new boolean[] {true, false})) {
      assertThat(List.of(array, slice, filtered)).hasOnlyElementsOfType(PointArray.class);
    }
  }

  @Test
  void theMetadataDecidesWhatIsRead() {
    Ipc other = Ipc.of(plain.newBuilder().register(new PointType("EPSG:4326")).build());
    try (var array = geo.array(points);
        var stored = other.fromBytes(Ipc.of(geo).toBytes(array))) {
      assertThat(stored.get(1)).isEqualTo(List.of(2.0, 4.0));
      assertThatThrownBy(() -> stored.as(Point.class))
          .hasMessageContaining("in EPSG:3857, not EPSG:4326");
    }
  }
}
