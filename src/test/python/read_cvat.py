"""Prints each annotation that Datumaro reads from the CVAT files given as arguments, one per line.

The fields are separated by tabs: file name, frame, type, label, keyframe, outside, action and coordinates.
"""

import sys
from pathlib import Path

import datumaro

for path in map(Path, sys.argv[1:]):
    dataset = datumaro.Dataset.import_from(str(path), "cvat")
    labels = dataset.categories()[datumaro.AnnotationType.label]
    for item in dataset:
        for annotation in item.annotations:
            attributes = annotation.attributes
            print(
                path.name,
                item.attributes["frame"],
                annotation.type.name,
                labels[annotation.label].name,
                int(attributes.get("keyframe", True)),
                int(attributes.get("outside", False)),
                attributes.get("action", ""),
                ",".join(f"{value:g}" for value in getattr(annotation, "points", [])),
                sep="\t",
            )
