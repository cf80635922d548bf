package io.arrowbic.mapping;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.mapping.AnnotatedClasses.Customer;
import io.arrowbic.mapping.AnnotatedClasses.Side;
import io.arrowbic.mapping.AnnotatedClasses.Status;
import io.arrowbic.series.Series;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Files that have Java's names for what Jackson's annotations now name. Never write them again. */
class EarlierAnnotatedFilesTest extends RoundTripTest {
  private static final Path FILES = Path.of("src/test/resources/format-1");
  private static final Path FILE = FILES.resolve(PARQUET ? "annotated.parquet" : "annotated.arrow");
  private final List<Customer> written = AnnotatedClasses.customers();
  private final ItemFiles files = files(arrowbic, FILE);
  private final ItemFiles unaware = files(builder().ignoreOtherAnnotations().build(), FILE);

  @Test
  void byJavasNamesTheyGiveTheItemsThatWereWritten() {
    try (var array = unaware.read(FILE, Customer.class);
        var reader = unaware.reader(FILE, Customer.class)) {
      assertThat(array).containsExactlyElementsOf(written);
      assertThat(reader.stream().toList()).isEqualTo(written);
    }
  }

  @Test
  void aNameThatCouldMeanEitherIsRefused() {
    record Routed(AnnotatedClasses.Swapped route) {}
    for (Class<?> type : List.of(Customer.class, Routed.class)) {
      assertThatThrownBy(() -> files.read(FILE, type))
          .hasMessageContainingAll("was written as a Java name", "ignoreOtherAnnotations()");
    }
    assertThatThrownBy(
            () -> files.with(ReadOptions.DEFAULTS.withFilter(col("side").eq(Side.LEFT))).read(FILE))
        .hasMessageContaining("ignoreOtherAnnotations()");
  }

  record Unambiguous(
      @JsonProperty("first_name") String name,
      @JsonIgnore String passwordHash,
      Status status,
      AnnotatedClasses.Code code,
      AnnotatedClasses.Email email,
      List<AnnotatedClasses.Payment> payments) {}

  @Test
  void allElseReadsRightlyButForWhatIsIgnored() {
    try (var read = files.read(FILE, Unambiguous.class)) {
      assertThat(read)
          .containsExactlyElementsOf(
              written.stream()
                  .map(
                      one ->
                          new Unambiguous(
                              one.name(),
                              null,
                              one.status(),
                              one.code(),
                              one.email(),
                              one.payments()))
                  .toList());
    }
    for (Series ann : List.of(col("status").eq(Status.ACTIVE), col("first_name").eq("Ann"))) {
      try (var found =
          files.with(ReadOptions.DEFAULTS.withFilter(ann)).read(FILE, Unambiguous.class)) {
        assertThat(found).as("%s", ann).extracting(Unambiguous::name).containsExactly("Ann");
      }
    }
  }

  @Test
  void theChangelogsStepMigratesThem(@TempDir Path directory) {
    Path again = directory.resolve(FILE.getFileName());
    try (var old = unaware.reader(FILE, Customer.class)) {
      files.write(again, Customer.class, old);
    }
    try (var read = files.read(again, Customer.class)) {
      assertThat(Fields.childNames(read.field()))
          .startsWith("first_name")
          .doesNotContain("passwordHash");
      assertThat(read.toList())
          .usingRecursiveFieldByFieldElementComparatorIgnoringFields("passwordHash")
          .isEqualTo(written);
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "arrowbic.roundTrips", matches = "parquet")
  void soItIsWithTheirPartitions() {
    Path parts = FILES.resolve("annotated-parts");
    record Sided(Side side) {}
    assertThatThrownBy(() -> files.read(parts, Sided.class))
        .hasMessageContaining("ignoreOtherAnnotations()");
    try (var read = unaware.read(parts, Customer.class);
        var left =
            unaware
                .with(
                    ReadOptions.DEFAULTS.withFilter(
                        col("side").eq(Side.LEFT).and(col("status").eq(Status.ACTIVE))))
                .read(parts, Customer.class)) {
      assertThat(read).containsExactlyElementsOf(written);
      assertThat(left).containsExactly(written.get(0));
    }
  }
}
