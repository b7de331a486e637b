// Takes the arguments of examples/c, and prints what that prints.
using System;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;

namespace TensorFlowLite
{
    // What com.github.asus4.tflite asks of a delegate.
    public interface IDelegate : IDisposable { IntPtr Delegate { get; } }

    static class App
    {
        const string Core = "libtensorflowlite_c";
        const int Float32 = 1;
        [DllImport(Core)] static extern IntPtr TfLiteModelCreateFromFile(string path);
        [DllImport(Core)] static extern IntPtr TfLiteInterpreterOptionsCreate();
        [DllImport(Core)] static extern void TfLiteInterpreterOptionsAddDelegate(IntPtr o, IntPtr d);
        [DllImport(Core)] static extern IntPtr TfLiteInterpreterCreate(IntPtr model, IntPtr o);
        [DllImport(Core)] static extern void TfLiteInterpreterDelete(IntPtr i);
        [DllImport(Core)] static extern int TfLiteInterpreterAllocateTensors(IntPtr i);
        [DllImport(Core)] static extern int TfLiteInterpreterInvoke(IntPtr i);
        [DllImport(Core)] static extern int TfLiteInterpreterGetOutputTensorCount(IntPtr i);
        [DllImport(Core)] static extern IntPtr TfLiteInterpreterGetInputTensor(IntPtr i, int n);
        [DllImport(Core)] static extern IntPtr TfLiteInterpreterGetOutputTensor(IntPtr i, int n);
        [DllImport(Core)] static extern IntPtr TfLiteTensorData(IntPtr tensor);
        [DllImport(Core)] static extern IntPtr TfLiteTensorByteSize(IntPtr tensor);
        [DllImport(Core)] static extern int TfLiteTensorType(IntPtr tensor);

        static int Main(string[] arguments)
        {
            IDelegate flex = new FlexDelegate();
            var options = TfLiteInterpreterOptionsCreate();
            TfLiteInterpreterOptionsAddDelegate(options, flex.Delegate);
            var interpreter = TfLiteInterpreterCreate(TfLiteModelCreateFromFile(arguments[0]), options);
            if (TfLiteInterpreterAllocateTensors(interpreter) != 0) return 1;
            for (int i = 1; i < arguments.Length; ++i)
            {
                var bytes = File.ReadAllBytes(arguments[i]);
                var input = TfLiteInterpreterGetInputTensor(interpreter, i - 1);
                Marshal.Copy(bytes, 0, TfLiteTensorData(input), bytes.Length);
            }
            if (TfLiteInterpreterInvoke(interpreter) != 0) return 1;
            for (int i = 0; i < TfLiteInterpreterGetOutputTensorCount(interpreter); ++i)
            {
                var output = TfLiteInterpreterGetOutputTensor(interpreter, i);
                var bytes = new byte[(int)TfLiteTensorByteSize(output)];
                Marshal.Copy(TfLiteTensorData(output), bytes, 0, bytes.Length);
                for (int at = 0; at < bytes.Length; at += 4)
                {
                    double value = TfLiteTensorType(output) == Float32
                        ? BitConverter.ToSingle(bytes, at) : BitConverter.ToInt32(bytes, at);
                    Console.Write(value.ToString("R", CultureInfo.InvariantCulture) + " ");
                }
                Console.WriteLine();
            }
            TfLiteInterpreterDelete(interpreter);
            flex.Dispose();
            flex.Dispose();
            return 0;
        }
    }
}
