"""Pools as Moodle XML, and as a QTI 1.2 package for Canvas."""

import io
import secrets
import zipfile

from markupsafe import escape

from srmlib.classroom.export.items import Pool
from srmlib.classroom.pages import render


def moodle_xml(title: str, pools: list[Pool]) -> bytes:
    """A question bank with a category for each pool."""
    return render("lms/moodle.xml", title=title, pools=pools).encode()


def qti_package(title: str, pools: list[Pool]) -> bytes:
    """A quiz that picks one question from each pool."""
    from text2qti.xml_assessment_meta import assessment_meta
    from text2qti.xml_imsmanifest import imsmanifest

    # Canvas updates whatever it imported before under the same identifier.
    quiz = f"srmlib_{secrets.token_hex(12)}"
    manifest = imsmanifest(
        manifest_identifier=f"{quiz}_manifest",
        assessment_identifier=quiz,
        dependency_identifier=f"{quiz}_settings",
        images={},
    )
    settings = assessment_meta(
        assessment_identifier=quiz,
        assignment_identifier=f"{quiz}_assignment",
        assignment_group_identifier=f"{quiz}_group",
        title_xml=str(escape(title)),
        description_html_xml="",
        points_possible=len(pools),
        shuffle_answers="false",
        show_correct_answers="true",
        one_question_at_a_time="false",
        cant_go_back="false",
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("imsmanifest.xml", manifest)
        package.writestr(f"{quiz}/assessment_meta.xml", settings)
        # text2qti's own questions round their bounds to four places, which is coarser than our tolerances.
        package.writestr(f"{quiz}/{quiz}.xml", render("lms/qti.xml", quiz=quiz, title=title, pools=pools))
    return content.getvalue()
