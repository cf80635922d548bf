/** Benchmarks. docs/performance.md has their commands and results. */
@NullMarked
package io.arrowbic.benchmarks;

import org.jspecify.annotations.NullMarked;
