select
    exists (from given_items where item_id is not null)
    and exists (from stored_items where item_id is not null)
    and not exists (from given_items semi join stored_items using (item_id))
