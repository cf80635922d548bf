package io.arrowbic.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.BatchSource;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.io.WriteOptions;
import io.arrowbic.parquet.internal.read.ParquetFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/** Ordered dictionaries, which pandas writes for its ordered categoricals. */
class CategoriesTest extends EngineFixture {
  private static final List<String> SIZES = List.of("S", "M", "L", "XL");

  private final Path ordered = resource("ordered.parquet");

  private List<Boolean> orders(Path path) {
    try (ArrowbicArray<Object> array = parquet.read(path)) {
      return array.field().getChildren().stream()
          .map(Field::getDictionary)
          .map(encoding -> encoding != null && encoding.isOrdered())
          .toList();
    }
  }

  private List<List<String>> dictionaries(Path path) {
    List<List<String>> all = new ArrayList<>();
    try (ParquetFile file = open(path);
        BatchSource source = file.scan(whole(file), group -> true)) {
      for (Chunk next = source.next(); next != null; next = source.next()) {
        try (Chunk batch = next) {
          ChunkView values =
              new ChunkView(file.schema().getFields().get(0), batch.children().get(0)).values();
          all.add(
              IntStream.range(0, values.chunk().length())
                  .mapToObj(i -> new String(values.bytes(i), UTF_8))
                  .toList());
        }
      }
    }
    return all;
  }

  @Test
  void pyarrowsCategoriesKeepTheirOrderWhereTheFileHoldsThem() {
    assertThat(orders(ordered)).containsExactly(true, false);
    assertThat(dictionaries(ordered)).containsOnly(SIZES);
    try (ArrowbicArray<Object> array = parquet.read(ordered)) {
      assertThat(array.<String>column("size").toList())
          .containsExactly("L", "S", null, null, "XL", "L");
    }
  }

  @Test
  void theyAreWrittenAgainInOrder() {
    try (ArrowbicArray<Object> array = parquet.read(ordered)) {
      parquet.with(WriteOptions.DEFAULTS.withBatchRows(2)).write(file(), array);
    }
    assertThat(orders(file())).containsExactly(true, false);
    assertThat(dictionaries(file())).containsOnly(SIZES);
    assertThat(read(file()).rows()).isEqualTo(read(ordered).rows());
  }

  @Test
  void categoriesThatChangeInAWriteClaimNoOrder() {
    try (ArrowbicArray<Object> array = parquet.read(ordered);
        ArrowbicArray<Object> other = arrowbic.array(array.field(), List.of(Map.of("size", "XS")));
        ArrowbicArray<Object> both = array.concat(other)) {
      parquet.with(WriteOptions.DEFAULTS.withBatchRows(2)).write(file(), both);
    }
    assertThat(orders(file())).containsExactly(false, false);
    try (ArrowbicArray<Object> array = parquet.read(file())) {
      assertThat(array.<String>column("size").toList())
          .containsExactly("L", "S", null, null, "XL", "L", "XS");
    }
  }

  @Test
  void anotherWritersDictionaryGivesNoOrderAloneOrInADirectory() throws IOException {
    Path other = withFooter(ordered, footer -> footer.setCreated_by("parquet-rs version 57"));
    assertThat(orders(other)).containsExactly(false, false);
    Files.copy(ordered, directory.resolve("a.parquet"));
    assertThat(orders(directory)).containsExactly(false, false);
  }
}
