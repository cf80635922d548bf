package io.arrowbic.cli;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.MappingException;
import io.arrowbic.io.ItemReader;
import io.arrowbic.json.JsonLines;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "cat", description = "Prints the items as JSON, one on each line.")
final class Cat implements Runnable {
  private final Output out;

  @Mixin private InputOptions input = new InputOptions();

  Cat(Output out) {
    this.out = out;
  }

  @Override
  public void run() {
    try (ItemReader<Object> reader = input.open()) {
      long row = 0;
      for (ArrowbicArray<Object> batch : reader.batches()) {
        try (batch) {
          JsonLines.write(batch, row, out);
          row += batch.size();
        } catch (MappingException e) {
          throw e.in(input.path().toString());
        }
      }
    }
  }
}
