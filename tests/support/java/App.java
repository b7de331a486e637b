import java.io.File;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.tensorflow.lite.InterpreterApi;
import org.tensorflow.lite.gpu.GpuDelegateFactory;

/** Compiles against the API halves alone. Prints a model's output for an input of ones. */
public class App {
  public static void main(String[] arguments) {
    InterpreterApi.Options options = new InterpreterApi.Options();
    if (arguments.length > 1) {
      options.addDelegateFactory(
          new GpuDelegateFactory(new GpuDelegateFactory.Options().setPrecisionLossAllowed(false)));
    }
    try (InterpreterApi interpreter = InterpreterApi.create(new File(arguments[0]), options)) {
      float[] input = new float[interpreter.getInputTensor(0).numElements()];
      float[] output = new float[interpreter.getOutputTensor(0).numElements()];
      Arrays.fill(input, 1);
      interpreter.run(FloatBuffer.wrap(input), FloatBuffer.wrap(output));
      System.out.println(Arrays.toString(output));
    }
  }
}
