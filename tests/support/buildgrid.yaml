server:
  - !channel {address: "127.0.0.1:PORT", insecure-mode: true}
authorization: {method: none}
monitoring: {enabled: false}
instances:
  - name: ""
    storages:
      - !disk-storage &storage {path: FOLDER}
    schedulers:
      - !sql-scheduler &scheduler
        {storage: *storage, connection-string: "sqlite:///FOLDER/jobs.db", automigrate: yes}
    services:
      - !action-cache &cache {storage: *storage, max-cached-refs: 100000}
      - !execution {storage: *storage, action-cache: *cache, scheduler: *scheduler}
      - !cas {storage: *storage}
      - !bytestream {storage: *storage}
thread-pool-size: 400
