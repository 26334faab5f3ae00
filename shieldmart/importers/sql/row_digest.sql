select count(*), sum(md5_number_lower(json_array({{ columns | map('identifier') | join(', ') }})::text))
from read_parquet({{ file | pattern }}, hive_partitioning = false)
