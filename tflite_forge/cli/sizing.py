from pathlib import Path

from invoke.context import Context

from tflite_forge.cli.command import command, print_json, print_table


@command()
def size(_: Context, json: bool = False, config: str | None = None, out: str = "dist") -> None:
    """Show each library's bytes by op and by dependency, and draw them."""
    from tflite_forge import output_folder, templating
    from tflite_forge.formats import SIZE_FOLDER
    from tflite_forge.receipt import built_targets
    from tflite_forge.size.breakdown import break_down

    folder = Path(out).expanduser()
    found = [break_down(each, c) for each in built_targets(folder) for c in each.receipt.components]
    picture = templating.render("size.svg.j2", breakdowns=found)
    output_folder.replace_folder(folder, SIZE_FOLDER, {"size.svg": picture.encode()})
    if json:
        print_json({"version": 1, "libraries": found})
        return
    for each in found:
        rows = [[s.name, s.kind, f"{s.raw:,}", f"{s.compressed:,}"] for s in each.shares]
        rows.append(["total", "", f"{each.raw:,}", f"{each.compressed:,}"])
        print_table((f"{each.target} {each.component}", "Kind", "Bytes", "Compressed"), rows)
        print()
    print(f"Drew {folder / SIZE_FOLDER / 'size.svg'}")
