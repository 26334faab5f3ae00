select json
from read_json_objects(
    {{ file | pattern }}, format = 'array', maximum_object_size = {{ most_bytes }}, hive_partitioning = false
)
