/** Items in Parquet files and directories. */
@NullMarked
package io.arrowbic.parquet;

import org.jspecify.annotations.NullMarked;
