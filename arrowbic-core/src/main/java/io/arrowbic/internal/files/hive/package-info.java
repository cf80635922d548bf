/** Spells and parses the names of partition directories. */
@NullMarked
package io.arrowbic.internal.files.hive;

import org.jspecify.annotations.NullMarked;
