# The first of three members.
name: etcd1
data-dir: /var/lib/etcd
listen-peer-urls: https://10.0.0.11:2380
listen-client-urls: https://10.0.0.11:2379
initial-advertise-peer-urls: https://10.0.0.11:2380
advertise-client-urls: https://10.0.0.11:2379
initial-cluster: etcd1=https://10.0.0.11:2380,etcd2=https://10.0.0.12:2380,etcd3=https://10.0.0.13:2380
initial-cluster-state: new
heartbeat-interval: 100
election-timeout: 1000
pre-vote: true
