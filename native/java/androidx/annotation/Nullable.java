package androidx.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Lets TFLite's Java compile without AndroidX. It leaves no trace in the classes. */
@Retention(RetentionPolicy.SOURCE)
public @interface Nullable {}
