/** Makes the objects of a class, and checks on writing that each would come back as it is. */
@NullMarked
package io.arrowbic.internal.objects;

import org.jspecify.annotations.NullMarked;
