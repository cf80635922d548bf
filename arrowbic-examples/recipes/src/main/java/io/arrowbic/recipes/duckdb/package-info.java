/** SQL over records, through DuckDB and the C data interface. */
@NullMarked
package io.arrowbic.recipes.duckdb;

import org.jspecify.annotations.NullMarked;
