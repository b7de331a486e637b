import sys
from collections.abc import Sequence

from invoke.context import Context

from tflite_forge.cli.command import command, optional_path, paths, print_json
from tflite_forge.errors import InputError


@command(
    model="A .tflite file or a folder of them. Repeatable.",
    flex_ops_from="The same as --model.",
    write_ops="Write an op list for `build --ops` to this file.",
)
def inspect(
    _: Context,
    model: Sequence[str] = (),
    flex_ops_from: Sequence[str] = (),
    json: bool = False,
    write_ops: str | None = None,
    input_shape: Sequence[str] = (),
    input_dtype: Sequence[str] = (),
    config: str | None = None,
    out: str = "dist",
) -> None:
    """Show models' signatures and ops, and whether they can be built. Downloads nothing."""
    from tflite_forge import inspection
    from tflite_forge.config.matrix import Matrix, load_matrix
    from tflite_forge.models.overrides import parse_overrides
    from tflite_forge.models.reader import find_models, read_model
    from tflite_forge.opset import union

    given = paths([*model, *flex_ops_from])
    try:
        matrix = load_matrix(optional_path(config))
    except InputError as error:
        if config or not given:
            raise
        # A faulty targets.yaml that merely lies in this folder must not hide the model.
        print(f"warning: the verdicts ignore the matrix. {error}", file=sys.stderr)
        matrix = Matrix.model_construct(version=1)
    given = given or list(matrix.models)
    if not given:
        raise InputError("There is no model to inspect. Pass --model.")
    models = [read_model(path) for path in find_models(given)]
    overrides = parse_overrides(input_shape, input_dtype, models)
    models = [overrides.apply(each) for each in models]
    if destination := optional_path(write_ops):
        from tflite_forge.config.op_list import write_op_list

        write_op_list(destination, union(each.ops() for each in models))
    if json:
        print_json({"models": [inspection.as_json(each, matrix) for each in models]})
        return
    for line in (line for each in models for line in inspection.as_text(each, matrix)):
        # Names come from the file, which could hold escape sequences for the terminal.
        print("".join(letter if letter.isprintable() else "?" for letter in line))
