-- The ids of a new version that were labelled before, and whose text no earlier version has.
select count(*)
from given_items as given
semi join labels on given.item_id = labels.item_id and labels.subject_name = $1
anti join stored_items as stored
    on given.item_id = stored.item_id and (nullif(given.text, '') = stored.text or stored.text_digest is not null)
