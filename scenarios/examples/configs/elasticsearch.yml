# The first of three master-eligible nodes. Like many real files, it leaves out minimum_master_nodes.
cluster.name: logs
node.name: es1
network.host: es1.example.com
discovery.zen:
  ping.unicast.hosts: ["es1.example.com", "es2.example.com", "es3.example.com"]
  fd.ping_timeout: 10s
