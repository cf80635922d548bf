/** A Spark job that writes and reads through Arrowbic. */
@NullMarked
package io.arrowbic.spark;

import org.jspecify.annotations.NullMarked;
