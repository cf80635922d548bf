/** An application in a named module. */
@NullMarked
package example.modular;

import org.jspecify.annotations.NullMarked;
