-- How many of the `given` labels name a stored check by its key or its place.
select count(*) from given
where label_key in (select label_key from checks where label_key in (select label_key from given))
    or (episode_id, step, action) in (
        select (episode_id, step, action)
        from (from steps semi join given using (episode_id, step))
        join candidates using (episode_key, step)
    )
    or (episode_id, step) in (
        select (episode_id, step) from steps join candidates using (episode_key, step) where action ^@ 'forgotten '
    )
