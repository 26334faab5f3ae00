{% from 'erasable.sql' import rows %}
-- The actions that the runs still hold, at the steps that `erasures` lists.
create table kept_actions as
select distinct owner || action
from {{ rows('candidates') }}
where owner in (select item_id from erasures) and action is not null;
