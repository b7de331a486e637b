"""Flex ops whose values or state outlive one op."""

import numpy as np
import tensorflow as tf

from .converting import WITH_FLEX, converted, traced
from .recipe import DEFAULT, noise, recipe

INTEGER = tf.TensorSpec([], tf.int32)


@recipe
def list_held_without_flex(rng):
    """Subgraphs with no Flex op hold TensorLists from earlier rounds, while an inner loop makes
    newer ones. Golden from the TensorFlow function."""

    def rounds(x, keep):
        count, row = tf.shape(x)[0], tf.constant([2])
        first = tf.raw_ops.TensorListFromTensor(tensor=x, element_shape=row)

        def change_item(index, items):
            item = tf.raw_ops.TensorListGetItem(
                input_handle=items, index=index, element_shape=row, element_dtype=tf.float32
            )
            changed = tf.raw_ops.TensorListSetItem(
                input_handle=items, index=index, item=item * -0.9 + 1
            )
            return index + 1, changed

        def one_round(number, items, _previous, kept):
            _, newer = tf.while_loop(lambda index, _: index < count, change_item, (0, items))
            return number + 1, newer, items, tf.cond(number <= keep, lambda: newer, lambda: kept)

        def all_rounds():
            return tf.while_loop(lambda number, *_: number < 5, one_round, (0, *[first] * 3))[1:]

        # The branch keeps the loop's state out of the main subgraph, which has Flex ops.
        lists = tf.cond(keep >= 0, all_rounds, lambda: (first,) * 3)
        return {
            name: tf.raw_ops.TensorListStack(
                input_handle=items, element_shape=row, element_dtype=tf.float32
            )
            for name, items in zip(("last", "previous", "kept"), lists, strict=True)
        }

    calls = [
        (DEFAULT, {"x": noise(rng, rows, 2), "keep": np.int32(keep)})
        for rows, keep in ((4, 0), (1, 1), (3, -1), (6, 2))
    ]
    signatures = {DEFAULT: traced(rounds, x=[None, 2], keep=INTEGER)}
    return converted(signatures, calls, WITH_FLEX, {"_experimental_lower_tensor_list_ops": False})


@recipe
def tensor_array_v3(rng):
    """Each call leaves 48 KB in a TensorArrayV3 that nothing closes, so only the end of the step
    frees it. Golden from the TensorFlow function."""

    def through_array(x):
        handle, flow = tf.raw_ops.TensorArrayV3(
            size=3, dtype=tf.float32, element_shape=[4096], clear_after_read=False
        )
        for index in range(3):
            value = tf.tile(x[index], [1024])
            flow = tf.raw_ops.TensorArrayWriteV3(
                handle=handle, index=index, value=value, flow_in=flow
            )
        array = {"handle": handle, "flow_in": flow, "dtype": tf.float32}
        gathered = tf.raw_ops.TensorArrayGatherV3(indices=[2, 0, 1], element_shape=[4096], **array)
        one = tf.raw_ops.TensorArrayReadV3(index=1, **array)
        return {"gathered": gathered[:, -4:], "largest": tf.reduce_max(tf.reshape(one, [4096]))}

    calls = [(DEFAULT, {"x": noise(rng, 3, 4)}) for _ in range(3)]
    return converted({DEFAULT: traced(through_array, x=[3, 4])}, calls, WITH_FLEX)


@recipe
def seeded_random(rng):
    """Adds a seeded Flex TruncatedNormal to an input of any length. It has no golden: the numbers
    must go on, not start again, after a resize."""

    def add_noise(x):
        drawn = tf.raw_ops.TruncatedNormal(shape=tf.shape(x), dtype=tf.float32, seed=7, seed2=11)
        return {"y": x + drawn}

    calls = [(DEFAULT, {"x": np.zeros(size, np.float32)}) for size in (4, 4, 8, 4)]
    signatures = {DEFAULT: traced(add_noise, x=[None])}
    return converted(signatures, calls, WITH_FLEX, nondeterministic=True)
