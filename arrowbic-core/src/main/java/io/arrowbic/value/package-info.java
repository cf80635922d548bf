/** Values and type descriptions that appear in users' classes and calls. */
@NullMarked
package io.arrowbic.value;

import org.jspecify.annotations.NullMarked;
