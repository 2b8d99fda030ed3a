"""For a language of the user's own: the files whose names a source mentions.

They are only laid beside it, so one that its compiler does not ask for changes nothing.
"""

import re

from judge.languages.scanning.files import is_within
from judge.languages.scanning.project import Project


def follow(project: Project) -> None:
    top, folder = project.main.folder, project.folder
    for _, user in project.files:
        words = set(re.findall(r"\w+", user.text))
        below = (file for file in folder.everything() if is_within(file.place, top))
        for file in (*folder.sources(top), *folder.sources(user.folder), *below):
            if file.language == user.language and file.stem in words:
                project.name_of(file)
