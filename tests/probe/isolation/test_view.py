import json

from agent_mechanics.probe.isolation.view import view_of_command


def make(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_a_folder_on_path_brings_its_libraries_and_not_its_credentials(tmp_path):
    for name in ("bin/tool", "lib/library", "credentials.toml"):
        make(tmp_path / "kit" / name)
    view = view_of_command([], tmp_path / "missing", str(tmp_path / "kit/bin"), [])
    assert view.shown == (tmp_path / "kit/bin", tmp_path / "kit/lib")


def test_a_script_brings_its_environment_base_python_and_editable_sources(tmp_path):
    python = make(tmp_path / "env/bin/python")
    script = make(tmp_path / "scripts/agent", f"#!{python}\n")
    make(tmp_path / "env/pyvenv.cfg", f"home = {tmp_path}/base/bin\n")
    make(tmp_path / "base/lib/os.py")
    make(tmp_path / "my source/agent.py")
    origin = {"url": (tmp_path / "my source").as_uri(), "dir_info": {"editable": True}}
    record = "env/lib/python3.11/site-packages/agent-1.dist-info/direct_url.json"
    make(tmp_path / record, json.dumps(origin))
    shown = view_of_command([str(script)], tmp_path / "missing", "", []).shown
    assert {tmp_path / "env", tmp_path / "base/lib", tmp_path / "my source"} <= set(shown)


def test_naming_the_root_or_the_home_shows_neither(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert view_of_command(["/", str(tmp_path), "/etc"], tmp_path.parent, "", []).shown == ()


def test_a_virtual_environment_called_dot_env_stays_visible(tmp_path):
    make(tmp_path / ".env/pyvenv.cfg")
    keys = make(tmp_path / ".env.production")
    assert view_of_command([], tmp_path, "", []).hidden == (keys,)


def test_a_project_with_the_name_of_a_library_folder_has_its_keys_hidden(tmp_path):
    keys = [make(tmp_path / name / ".env") for name in ("bin", "lib")]
    view = view_of_command([], tmp_path / "bin", "", [tmp_path / "lib"])
    assert view.hidden == tuple(keys)


def test_a_project_among_the_systems_files_has_its_keys_hidden(tmp_path, monkeypatch):
    """As /usr/src/app is in many a container."""
    monkeypatch.setattr("agent_mechanics.probe.isolation.view._SYSTEM", tmp_path)
    keys = make(tmp_path / "src/app/.env")
    make(tmp_path / "share/tool/defaults.env")
    view = view_of_command([], keys.parent, str(tmp_path / "share/tool"), [])
    assert view.hidden == (keys,)
