/** The {@code arrowbic} command. */
@NullMarked
package io.arrowbic.cli;

import org.jspecify.annotations.NullMarked;
