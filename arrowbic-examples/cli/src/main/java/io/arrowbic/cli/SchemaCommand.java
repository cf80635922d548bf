package io.arrowbic.cli;

import io.arrowbic.internal.Internals;
import io.arrowbic.io.ItemReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "schema", description = "Prints the columns, their types and the user metadata.")
final class SchemaCommand implements Runnable {
  private final Output out;

  @Mixin private InputOptions input = new InputOptions();

  @Option(names = "--java", description = "Prints the source of classes that read the items.")
  private boolean java;

  SchemaCommand(Output out) {
    this.out = out;
  }

  @Override
  public void run() {
    try (ItemReader<Object> reader = input.open()) {
      out.println(
          java
              ? JavaSource.of(reader.field(), Internals.binder(FileFormat.ARROWBIC))
              : SchemaText.of(reader.field(), reader.metadata()));
    }
  }
}
