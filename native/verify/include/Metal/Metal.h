// Enough of this header for the declarations in ours to be read.
@protocol MTLBuffer;
