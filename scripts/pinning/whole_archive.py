"""Gets the whole archive that a pin names, before anything is known to check it against."""

from pathlib import Path
from threading import Event

from tflite_forge import process
from tflite_forge.errors import ForgeError, InputError
from tflite_forge.fetch import cache
from tflite_forge.fetch.download import OriginError, download
from tflite_forge.fetch.origins import download_wheel, mirror_urls, remedy_for
from tflite_forge.fetch.pins import SourcePin
from tflite_forge.fetch.watch import Watch, bars


def whole_archive(pin: SourcePin, empty_folder: Path) -> Path:
    if pin.local:
        return Path(pin.local)
    if pin.wheel:
        return download_wheel(pin, empty_folder)
    archive, failures = empty_folder / pin.file_name, []
    with bars() as progress:
        for place, url in mirror_urls(pin):
            try:
                download(url, archive, Watch(progress, pin.file_name, Event()))
                return archive
            except OriginError as error:
                failures.append(f"  {place}: {error}\n")
    raise ForgeError(f"Could not download {pin.file_name}:\n{''.join(failures)}{remedy_for(pin)}")


def tarball_of(source: Path) -> Path:
    """The file itself, or a tarball of a git checkout's HEAD."""
    if source.is_file():
        return source.resolve()
    if not source.is_dir():
        raise InputError(f"There is no {source}. Give a tarball or a git checkout.")
    commit = process.run(["git", "rev-parse", "HEAD"], cwd=source).stdout[:12]
    tarball = cache.area("sources") / f"checkout-{commit}/source.tar"
    tarball.parent.mkdir(parents=True, exist_ok=True)
    process.run(["git", "archive", "--prefix=source/", "-o", tarball, "HEAD"], cwd=source)
    return tarball
