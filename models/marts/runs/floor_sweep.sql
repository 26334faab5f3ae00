select * from ({{ sweep_points() }})
qualify count(*) over (partition by experiment, t_allow, t_block) > 1
order by experiment, t_allow, t_block, floor_s
