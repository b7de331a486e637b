import java.io.File;
import java.nio.FloatBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.tensorflow.lite.Interpreter;

/** Trains a model with Flex ops, naming no delegate, and prints the loss of each step. */
public class Train {
  public static void main(String[] arguments) {
    float[][] x = new float[4][8];
    float[][] y = new float[4][3];
    for (int row = 0; row < 4; row++) {
      x[row][row] = 1;
      y[row][row % 3] = 1;
    }
    Map<String, Object> inputs = new HashMap<>();
    inputs.put("x", x);
    inputs.put("y", y);
    try (Interpreter interpreter = new Interpreter(new File(arguments[0]))) {
      for (int step = 0; step < 30; step++) {
        FloatBuffer loss = FloatBuffer.allocate(1);
        interpreter.runSignature(inputs, Collections.singletonMap("loss", loss), "train");
        System.out.println(loss.get(0));
      }
    }
  }
}
