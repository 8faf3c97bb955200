"""Without a planted fault, the same operators pass."""

import pytest
from support import subjects
from support.faults import Subject, generated

SUBJECTS = {name: value for name, value in vars(subjects).items() if isinstance(value, Subject)}


@pytest.mark.parametrize("name", SUBJECTS)
def test_an_untouched_operator_passes(name, tmp_path):
    subject = SUBJECTS[name]
    assert subject.first_failure(generated(subject.spec)[1], tmp_path) is None
