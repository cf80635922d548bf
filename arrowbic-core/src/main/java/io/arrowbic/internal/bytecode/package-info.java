/** The generated code that moves an object's fields to and from its columns. */
@NullMarked
package io.arrowbic.internal.bytecode;

import org.jspecify.annotations.NullMarked;
