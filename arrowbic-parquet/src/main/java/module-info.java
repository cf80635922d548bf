/** Java records and POJOs to Parquet and back. Start at {@link io.arrowbic.parquet.Parquet}. */
// Parquet's jar declares no module.
@SuppressWarnings("requires-automatic")
module io.arrowbic.parquet {
  requires transitive io.arrowbic;
  requires com.github.luben.zstd_jni;
  requires org.apache.arrow.c;
  requires org.apache.arrow.dataset;
  requires org.apache.commons.compress;
  requires parquet.format.structures;

  exports io.arrowbic.parquet;
}
