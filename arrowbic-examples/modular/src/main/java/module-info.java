/** An application that uses Arrowbic from the module path. */
module example.modular {
  requires io.arrowbic.parquet;

  // Jackson needs it only for a default that is given as JSON.
  opens example.modular.model to
      io.arrowbic,
      com.fasterxml.jackson.databind;

  provides io.arrowbic.registry.ArrowbicType with
      example.modular.CelsiusType;
}
