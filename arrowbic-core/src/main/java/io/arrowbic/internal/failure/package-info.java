/** Words failures, and gives them their file, path and row. */
@NullMarked
package io.arrowbic.internal.failure;

import org.jspecify.annotations.NullMarked;
