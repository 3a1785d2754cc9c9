from tests.manual import examples, follow, steps


def test_the_page_can_be_followed(project):
    shown = [output for _, output in steps("".join(examples("starting", "console")))]
    assert len(shown) == 3
    for printed, start in zip(follow(project, "starting"), shown, strict=True):
        assert printed.startswith(start)
