/** The stored classes. The module opens them to Arrowbic, and exports nothing. */
@NullMarked
package example.modular.model;

import org.jspecify.annotations.NullMarked;
