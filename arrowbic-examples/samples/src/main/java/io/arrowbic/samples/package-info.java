/** Values of every supported type, for the checks against other tools. */
@NullMarked
package io.arrowbic.samples;

import org.jspecify.annotations.NullMarked;
