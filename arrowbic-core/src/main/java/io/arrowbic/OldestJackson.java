package io.arrowbic;

import com.fasterxml.jackson.core.Version;
import io.arrowbic.internal.failure.Failures;

/** Refuses a Jackson that is too old, before anything fails to link against it. */
final class OldestJackson {
  private static final int OLDEST_MINOR = 15;

  private OldestJackson() {}

  /** Reads the version constants, since asking a mapper would take long to load. */
  static void check() {
    check("jackson-core", com.fasterxml.jackson.core.json.PackageVersion.VERSION);
    check("jackson-databind", com.fasterxml.jackson.databind.cfg.PackageVersion.VERSION);
  }

  private static void check(String artifact, Version found) {
    // A repackaged jar may have lost its version.
    if (!found.isUnknownVersion() && found.getMinorVersion() < OLDEST_MINOR) {
      throw Failures.of(
          "Arrowbic cannot run with %s %s: the oldest version that works is 2.%d.0"
              .formatted(artifact, found, OLDEST_MINOR),
          "Upgrade all of Jackson together, for instance by importing a newer jackson-bom.");
    }
  }
}
