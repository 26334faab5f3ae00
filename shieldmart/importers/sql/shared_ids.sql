-- How many ids two versions share, and how many the smaller one has.
select
    (select count(*) from given_items semi join stored_items using (item_id)),
    least((select count(item_id) from given_items), (select count(item_id) from stored_items))
