/** A recipe that turns STAC items in JSON into Parquet, with a column for each asset. */
@NullMarked
package io.arrowbic.recipes.stac;

import org.jspecify.annotations.NullMarked;
