"""The DuckDB that Shieldmart requires is also the one that a notebook in its environment gets."""


def test_a_client_with_default_settings_gets_the_right_rows_after_a_left_join_to_nothing(golden):
    """DuckDB 2.0.0 and 2.0.1 drop the limit here."""
    join = "from episodes e left join runs r on r.run_name = e.run_name and r.is_retired"
    assert len(golden.rows(join)) > 3
    assert len(golden.rows(f"{join} limit 3")) == 3
