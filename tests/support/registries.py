"""A Maven repository and GitHub's releases, as their documents describe them."""

import itertools
import json
import re
from urllib.parse import parse_qs, urlsplit

TOKEN = "s3cret-token"


class MavenRepository:
    def __init__(self):
        self.files, self.writes = {}, []

    def __call__(self, method, path, headers, body):
        if method == "GET":
            return (200, self.files[path]) if path in self.files else (404, b"")
        if headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, str(headers).encode()
        if path in self.files and "maven-metadata" not in path:
            return 409, b""
        self.files[path] = body
        self.writes.append(path)
        return 201, b""


class Github:
    """It lists two things to a page, so that paging is always needed."""

    def __init__(self):
        self.releases, self.assets, self.contents, self.writes = [], [], {}, []
        self._ids = itertools.count(1)

    def __call__(self, method, path, headers, body):
        if headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, b"{}"
        base, url = f"http://{headers['Host']}", urlsplit(path)
        query = {name: values[0] for name, values in parse_qs(url.query).items()}
        number = int((re.findall(r"\d+", url.path) or [0])[0])
        route = re.sub(r"\d+", "N", url.path.replace("/repos/team/app/releases", ""))
        if method != "GET":
            self.writes.append((method, route))
        own = [each for each in self.assets if each["release"] == number]
        match method, route:
            case "GET", "" | "/N/assets":
                start, listed = int(query.get("page", 0)), own if route else self.releases
                more = [("Link", f'<{base}{url.path}?page={start + 2}>; rel="next"')]
                page = json.dumps(listed[start : start + 2]).replace("<base>", base).encode()
                return 200, page, *more * (len(listed) > start + 2)
            case "GET", "/assets/N":
                assert headers["Accept"] == "application/octet-stream"
                return 200, self.contents[number]
            case "POST", "":
                number = next(self._ids)
                upload = f"<base>/uploads/{number}{{?name,label}}"
                self.releases.append(json.loads(body) | {"id": number, "upload_url": upload})
                return 201, json.dumps(self.releases[-1]).replace("<base>", base).encode()
            case "POST", "/uploads/N":
                if any(each["name"] == query["name"] for each in own):
                    return 422, b"{}"
                asset = {"id": next(self._ids), "release": number, "name": query["name"]}
                self.assets.append(asset | {"state": "uploaded"})
                self.contents[asset["id"]] = body
                return 201, b"{}"
            case "DELETE", "/assets/N":
                self.assets = [each for each in self.assets if each["id"] != number]
                return 204, b""
            case "PATCH", "/N":
                next(each for each in self.releases if each["id"] == number).update(
                    json.loads(body)
                )
                return 200, b"{}"
        return 404, b"{}"

    def files(self, tag):
        (release,) = (each for each in self.releases if each["tag_name"] == tag)
        own = (each for each in self.assets if each["release"] == release["id"])
        return {each["name"]: self.contents[each["id"]] for each in own}
